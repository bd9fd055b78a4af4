package commands_test

import "aievals/internal/parts/program"

func init() { program.Add() }
