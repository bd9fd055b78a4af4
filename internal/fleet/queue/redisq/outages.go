package redisq

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const errorPause = 250 * time.Millisecond

// outages is a hook on the client. It logs an outage once, and slows failing commands down, because asynq asks for
// the next job again at once, and would spin.
type outages struct {
	log  *slog.Logger
	away atomic.Bool
}

func (o *outages) DialHook(next redis.DialHook) redis.DialHook { return next }

func (o *outages) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (o *outages) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		switch {
		case ctx.Err() != nil || redis.HasErrorPrefix(err, "NOSCRIPT") || redis.HasErrorPrefix(err, "NOT FOUND"):
		case err == nil || errors.Is(err, redis.Nil):
			// A server that is full or read-only still answers what is not a script.
			if (cmd.Name() == "evalsha" || cmd.Name() == "eval") && o.away.CompareAndSwap(true, false) {
				o.log.Warn("Redis is back")
			}
		case cmd.Name() == "client" || cmd.Name() == "hello":
			// The client offers each new connection features that older servers refuse.
		default:
			if !o.away.Swap(true) {
				o.log.Warn("Redis is failing; waiting for it", "error", err)
			}
			time.Sleep(errorPause)
		}
		return err
	}
}

// quiet keeps asynq's log at debug level: every lane would repeat what outages has said, every few seconds.
type quiet struct{ log *slog.Logger }

func (q quiet) Debug(...any)      {}
func (q quiet) Info(...any)       {}
func (q quiet) Warn(args ...any)  { q.log.Debug("asynq", "message", fmt.Sprint(args...)) }
func (q quiet) Error(args ...any) { q.Warn(args...) }
func (q quiet) Fatal(args ...any) { q.log.Error("asynq", "message", fmt.Sprint(args...)) }
