package project_test

import "aievals/internal/parts"

func init() { parts.Add() }
