//go:build !linux

package main

import (
	"errors"
	"time"
)

func adoptOrphans() (collect func() time.Duration, err error) {
	return nil, errors.New("counting the CPU of orphans needs Linux")
}
