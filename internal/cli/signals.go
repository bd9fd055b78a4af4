package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"aievals/internal/sweep"
)

// onSignal returns a context that the nth SIGINT or SIGTERM ends. Once no such context is left, the next kills the process.
func onSignal(nth int) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, nth)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		var last os.Signal
		for range nth {
			select {
			case last = <-signals:
			case <-ctx.Done():
			}
		}
		signal.Stop(signals)
		if last == syscall.SIGTERM {
			cancel(sweep.ErrTerminated)
		} else {
			cancel(nil)
		}
	}()
	return ctx, func() { cancel(nil) }
}
