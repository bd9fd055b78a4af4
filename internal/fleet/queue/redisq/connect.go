package redisq

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
)

// The client would print to stderr, beside the log, what it also returns as errors.
func init() { logging.Disable() }

// Options says how to reach Redis.
type Options struct {
	URL string
	// User and Password give way to those in the URL.
	User, Password string
	TLS            bus.TLSFiles
}

// PublicURL is the URL without its credentials.
func (o Options) PublicURL() string {
	if scheme, rest, ok := strings.Cut(o.URL, "://"); ok {
		return scheme + "://" + rest[strings.LastIndex(rest, "@")+1:]
	}
	return ""
}

// Open connects. Jobs belong to the NATS store that holds their runs, and storeID keeps them apart from those of any
// other store, whose workers could only throw them away.
func Open(ctx context.Context, options Options, storeID string, lease time.Duration, log *slog.Logger) (*Queue, error) {
	settings, err := options.client()
	if err != nil {
		return nil, err
	}
	client := redis.NewClient(settings)
	if err = probe(ctx, client); redis.IsLoadingError(err) {
		err = bus.Persist(ctx, func() error { return probe(ctx, client) })
	}
	if err != nil {
		_ = client.Close()
		return nil, input.Errorf("--redis: cannot use %s: %v%s", settings.Addr, err, advice(settings, err))
	}
	client.AddHook(&outages{log: log})
	return &Queue{client: client, inspector: asynq.NewInspectorFromRedisClient(client), prefix: "aievals_" + storeID + "_", lease: lease, log: log}, nil
}

// probe finds a server on which jobs would only fail or wait in silence: a replica, a cluster, a user without rights.
func probe(ctx context.Context, client *redis.Client) error {
	if err := client.Eval(ctx, `return redis.call("DEL", KEYS[1])`, []string{"aievals_probe"}).Err(); err != nil {
		return err
	}
	// A hosted Redis may refuse INFO, and is then trusted.
	info := client.InfoMap(ctx)
	switch {
	case info.Item("Cluster", "cluster_enabled") == "1":
		return errors.New("it is in cluster mode, which is not supported")
	case info.Item("Memory", "maxmemory") != "0" && strings.HasPrefix(info.Item("Memory", "maxmemory_policy"), "allkeys"):
		// asynq would leave a stub where an evicted job was, which blocks that job from being queued again.
		return errors.New("it may evict queued jobs; set maxmemory-policy to noeviction")
	default:
		return nil
	}
}

func (o Options) client() (*redis.Options, error) {
	settings, err := redis.ParseURL(o.URL)
	// Unescaped punctuation can make part of a password look like the host, and a parse error quotes the whole URL.
	_, rest, _ := strings.Cut(o.URL, "://")
	if at := strings.LastIndex(rest, "@"); err != nil || rest == "" || (at >= 0 && strings.ContainsAny(rest[:at], "/?#")) {
		return nil, input.Errorf("--redis: expected a URL such as redis://127.0.0.1:6379/0, or rediss:// for TLS; a password with punctuation goes in AI_EVALS_REDIS_PASSWORD")
	}
	settings.Username, settings.Password = cmp.Or(settings.Username, o.User), cmp.Or(settings.Password, o.Password)
	config, err := o.TLS.Config("--redis")
	if config != nil {
		config.ServerName, _, _ = net.SplitHostPort(settings.Addr)
		settings.TLSConfig = config
	}
	return settings, err
}

func advice(settings *redis.Options, err error) string {
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	hungUp := errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
	switch handshake := bus.TLSAdvice("--redis", err); {
	case redis.IsAuthError(err):
		return "; check AI_EVALS_REDIS_PASSWORD and --redis-user"
	case handshake != "":
		return "; " + handshake
	case settings.TLSConfig != nil && (notTLS || errors.Is(err, context.DeadlineExceeded)):
		return "; perhaps the server has no TLS"
	case settings.TLSConfig != nil && hungUp:
		return "; perhaps the server wants a client certificate that it trusts: see --redis-cert and --redis-key"
	case hungUp:
		return "; if the server uses TLS, write rediss://"
	default:
		return ""
	}
}
