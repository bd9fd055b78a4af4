package redisq_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue/redisq"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/project/input"
)

const secret = "hunter2"

func connects(t *testing.T, options redisq.Options) {
	t.Helper()
	client, err := redisq.Open(t.Context(), options, "store", lease, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer client.Close()
	require.NoError(t, client.Enqueue(t.Context(), slices.Values(jobs("a"))))
	require.NotContains(t, options.PublicURL(), secret)
}

func refused(t *testing.T, options redisq.Options, message string) {
	t.Helper()
	_, err := redisq.Open(t.Context(), options, "store", lease, slog.New(slog.DiscardHandler))
	require.ErrorContains(t, err, message)
	require.ErrorAs(t, err, new(*input.Error))
	require.NotContains(t, err.Error(), secret)
}

func TestPasswords(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "--requirepass", secret, "--user", "u", "on", ">"+secret+"/#", "~*", "&*", "+@all",
		"--user", "weak", "on", ">"+secret, "+@connection")
	connects(t, redisq.Options{URL: server.URL, Password: secret})
	connects(t, redisq.Options{URL: "redis://:" + secret + "@" + server.Addr + "/3"})
	connects(t, redisq.Options{URL: server.URL, User: "u", Password: secret + "/#"})
	refused(t, redisq.Options{URL: server.URL}, "check AI_EVALS_REDIS_PASSWORD")
	refused(t, redisq.Options{URL: server.URL, Password: secret + "x"}, "check AI_EVALS_REDIS_PASSWORD")
	refused(t, redisq.Options{URL: server.URL, User: "weak", Password: secret}, "NOPERM")
	for _, url := range []string{server.Addr, "redis://", "nats://" + secret + "@" + server.Addr, "redis://" + secret + "#@" + server.Addr, "redis://:" + secret + "/@" + server.Addr} {
		refused(t, redisq.Options{URL: url}, "expected a URL")
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	ours, theirs := bustest.Certificates(t), bustest.Certificates(t)
	server := redistest.Start(t, "--port", "0", "--tls-port", "PORT", "--tls-cert-file", ours.Cert, "--tls-key-file", ours.Key, "--tls-ca-cert-file", ours.CA)
	url := "rediss://" + server.Addr
	connects(t, redisq.Options{URL: url, TLS: ours})
	refused(t, redisq.Options{URL: url}, "with --redis-ca")
	refused(t, redisq.Options{URL: url, TLS: bus.TLSFiles{CA: ours.CA}}, "wants a client certificate")
	refused(t, redisq.Options{URL: url, TLS: bus.TLSFiles{CA: ours.CA, Cert: theirs.Cert, Key: theirs.Key}}, "that it trusts")
	refused(t, redisq.Options{URL: server.URL}, "write rediss://")
}

func TestAServerThatCannotHoldTheQueueIsRefused(t *testing.T) {
	t.Parallel()
	refused(t, redisq.Options{URL: redistest.Start(t, "--maxmemory", "50mb", "--maxmemory-policy", "allkeys-lru").URL}, "noeviction")
	primary := redistest.Start(t)
	host, port, _ := strings.Cut(primary.Addr, ":")
	refused(t, redisq.Options{URL: redistest.Start(t, "--replicaof", host, port).URL}, "READONLY")
}
