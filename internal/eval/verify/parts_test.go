package verify_test

import "aievals/internal/parts"

func init() { parts.Add() }
