//go:build !linux

package main

import (
	"context"
	"errors"
	"io"
)

var errNoNamespaces = errors.New("the peers need a network namespace, which only Linux has")

func runConfined(context.Context, []string, io.Writer, io.Writer) error { return errNoNamespaces }

func raiseLoopback() error { return errNoNamespaces }
