package cli_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/model/scripted"
)

func TestALocalRunOnRedisOutlastsAFlushAndLeavesNothing(t *testing.T) {
	r := newRig(t, 5)
	redis := redistest.Start(t)
	r.start("ai-evals run --redis redis://127.0.0.1:1 " + rigSweep).exits(64)
	_, err := os.Stat(filepath.Join(r.dir, "results"))
	require.ErrorIs(t, err, os.ErrNotExist)

	held, release := r.pauseAfter(10)
	local := r.start("ai-evals run --concurrency 2 --redis " + redis.URL + shortLease + rigSweep)
	r.await(held, 2)
	redis.Do("FLUSHALL")
	local.awaitLog("queueing jobs that the queue does not hold")
	release()

	final := local.exits(0).summary()
	require.Equal(t, rigSweepCounts, final.Attempts)
	r.recount("results", final)
	require.Len(t, r.takeRequests(), 40, "the two calls under way are not made again")
	require.EqualValues(t, 0, redis.Do("DBSIZE"))
}

// pauseAfter answers so many calls and holds the rest until release. held gets a value for each of those.
func (r *rig) pauseAfter(answers int) (held <-chan struct{}, release func()) {
	tickets, holding, released := make(chan struct{}, answers), make(chan struct{}, 1000), make(chan struct{})
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		select {
		case tickets <- struct{}{}:
		default:
			holding <- struct{}{}
			select {
			case <-released:
			case <-ctx.Done():
			}
		}
		return rigAnswer(ctx, request)
	})
	return holding, func() { close(released) }
}

func TestAQueueMismatchIsSaid(t *testing.T) {
	r := newRig(t, 1)
	nats, redis := "--nats "+bustest.Serve(t)+" ", "--redis "+redistest.Start(t).URL
	stderr := func(line string) string { return r.start(line).exits(0).stderr.String() }
	stdout := func(line string) string { return r.start(line).exits(0).stdout.String() }
	astray := r.startWorker(nats + "--name w1")
	require.Contains(t, stderr("producer --model local/m1 "+nats+redis), "worker w1 uses JetStream (no --redis), and this command uses Redis (--redis)")
	require.Contains(t, stdout("ai-evals status latest --json "+nats), "has its jobs in Redis (--redis), and this command uses JetStream")
	astray.awaitLog("in another queue").signal(syscall.SIGTERM).exits(0)

	r.startWorker(nats + redis + "/1 --name w2")
	require.Contains(t, stdout("ai-evals status latest --json "+nats+redis), "worker w2 uses Redis, but none is connected to this server and database")
	r.startWorker(nats + redis)
	r.start("producer --wait --model local/m1 " + nats + redis).exits(0)
	require.NotContains(t, stdout("ai-evals status --json "+nats+redis), "the same --redis")
}

func TestSecretsReachTheBrokersAndNothingElse(t *testing.T) {
	r := newRig(t, 1)
	files := bustest.Certificates(t)
	// The rig fails a test if any output holds its key.
	nats := bustest.StartWith(t, fmt.Sprintf("authorization {user: u, password: %q}\ntls {cert_file: %q, key_file: %q, ca_file: %q, verify: true, timeout: 60}",
		rigKey, files.Cert, files.Key, files.CA)).URL
	redis := redistest.Start(t, "--requirepass", rigKey, "--port", "0", "--tls-port", "PORT",
		"--tls-cert-file", files.Cert, "--tls-key-file", files.Key, "--tls-ca-cert-file", files.CA).Addr
	certificates := fmt.Sprintf(" --nats-ca %s --nats-cert %s --nats-key %s --redis-ca %[1]s --redis-cert %[2]s --redis-key %[3]s", files.CA, files.Cert, files.Key)
	byVariables := "AI_EVALS_NATS_USER=u AI_EVALS_NATS_PASSWORD=" + rigKey + " AI_EVALS_REDIS_PASSWORD=" + rigKey + " AI_EVALS_NATS=" + nats + " AI_EVALS_REDIS=rediss://" + redis
	inURLs := "AI_EVALS_NATS=" + strings.Replace(nats, "//", "//u:"+rigKey+"@", 1) + " AI_EVALS_REDIS=rediss://:" + rigKey + "@" + redis

	r.start(byVariables + " worker --surface oneshot --log-level debug" + certificates).awaitLog("serving")
	r.start(inURLs + " producer --help").exits(0)
	r.start(inURLs + "/x producer --model local/m1" + certificates).exits(64).awaitLog("--redis: expected a URL")
	r.answerWith(failWith(http.StatusPaymentRequired, "no credit"))
	r.start(inURLs + " producer --wait --model local/m1" + certificates).exits(3).awaitLog("--redis rediss://" + redis + " --redis-ca")
	require.NoError(t, filepath.WalkDir(filepath.Join(r.dir, "results"), func(path string, _ os.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		require.NotContains(t, string(data), rigKey, path)
		return err
	}))
}
