package deploy_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"aievals/internal/eval"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
)

// firstNight goes from no worker and no history to a pushed snapshot. One provider is dead, the Job's first pod is
// killed half-way, and a colleague's push gets in ahead of the second pod's.
func firstNight(t *testing.T, p *project) (worker *pod) {
	n := p.node
	aggregator := n.up("aggregator")[0]
	p.shaky.down.Store(true)
	require.Zero(t, n.backlog("worker-oneshot"))

	first := p.night("first")
	first.await("every job is in the backlog", func() bool { return n.backlog("worker-oneshot") == 2*caseCount })
	require.Zero(t, n.backlog("worker-cli"))
	worker = n.up("worker-oneshot")[0]
	first.await("the backlog is the running jobs", func() bool {
		return p.steady.calls.Load() == caseCount && n.backlog("worker-oneshot") == caseCount
	})
	first.kill()

	p.raceNextPush(filetree.Tree{"NOTES.md": []byte("a colleague's")})
	second := p.night("first")
	close(p.steady.answering)
	p.requireVerdict(second, 3)
	require.Contains(t, second.log(), "rejected")
	require.Equal(t, "a colleague's", p.git(p.bare, "show", "main:NOTES.md"))
	require.EqualValues(t, caseCount, p.steady.calls.Load())

	snapshot := p.snapshot("first")
	require.Equal(t, []string{"oneshot:baseline:steady/m"}, stringList(snapshot.Get("arms.#.arm")))
	require.Equal(t, []string{"oneshot:baseline:shaky/m"}, stringList(snapshot.Get("left_out_arms.#.arm")))
	require.EqualValues(t, caseCount, snapshot.Get("attempts.pass").Int())
	require.EqualValues(t, 50, snapshot.Get("budget_usd").Int())

	aggregator.await("the run is on the volume, and the backlog is gone", func() bool {
		stored, _ := os.ReadFile(filepath.Join(aggregator.volumes["/data"], "results", runOf("first"), "summary.json"))
		return gjson.GetBytes(stored, "attempts.pass").Int() == caseCount && n.backlog("worker-oneshot") == 0
	})
	return worker
}

// requireVerdict demands an exit code after which Kubernetes starts no other pod.
func (p *project) requireVerdict(night *pod, code int) {
	p.t.Helper()
	night.exits(code)
	require.True(p.t, p.isFinal(code))
}

// requireRetry starts a pod, and demands that it fails in a way after which Kubernetes starts another.
func (p *project) requireRetry(job, message string) {
	p.t.Helper()
	night := p.night(job)
	night.exits(75)
	require.Contains(p.t, night.log(), message)
	require.False(p.t, p.isFinal(75))
}

func (p *project) isFinal(code int) bool {
	final := p.node.of("CronJob")[0].Get(`spec.jobTemplate.spec.podFailurePolicy.rules.#(action=="FailJob").onExitCodes.values`)
	return code == 0 || slices.Contains(stringList(final), fmt.Sprint(code))
}

// firstLine is what a server says to a client that gives no password.
func firstLine(t *testing.T, address, request string) string {
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, request)
	require.NoError(t, err)
	line, err := bufio.NewReader(conn).ReadString('\n')
	require.NoError(t, err)
	return line
}

func TestNightsOnJetStream(t *testing.T) {
	t.Parallel()
	n := newNode(t, "k8s/base")
	p := newProject(n)
	p.requireRetry("early", "--nats: cannot connect")
	for _, server := range n.up("nats") {
		for _, port := range []string{"4222", "6222"} {
			require.Contains(t, firstLine(t, n.address(server.name, port), ""), `"auth_required":true`)
		}
	}
	worker := firstNight(t, p)
	streams, _ := get("http://" + n.address("nats-0", "8222") + "/jsz?streams=true&config=true")
	replicas := stringList(gjson.Get(streams, "account_details.0.stream_detail.#.config.num_replicas"))
	require.Equal(t, []string{"3"}, slices.Compact(replicas))

	pushesNothing := func(job string, code int, message string) {
		t.Helper()
		before, night := p.tip(), p.night(job)
		p.requireVerdict(night, code)
		require.Contains(t, night.log(), message)
		require.Equal(t, before, p.tip())
	}
	// The dead provider makes the gate itself exit 3.
	p.steady.wrong.Store(new("plain"))
	pushesNothing("worse", 1, "got worse: oneshot:baseline:steady/m")

	// Go's runtime exits 2 when it crashes, as the gate does for a critical case.
	p.withCrashingGate(func() { p.requireRetry("worse", "out of memory") })
	require.Len(t, p.snapshots(), 1)

	// An edited case is accepted, and the provider that is back has no baseline.
	p.steady.wrong.Store(nil)
	p.shaky.down.Store(false)
	p.push("main", caseFile("plain0", true))
	p.requireVerdict(p.night("good"), 0)
	require.Len(t, p.snapshot("good").Get("arms").Array(), 2)
	require.Len(t, p.snapshots(), 2)

	// A pod that is lost after its push is tried again, and by then the project has moved on.
	p.push("main", caseFile("later", false))
	calls := p.steady.calls.Load()
	pushesNothing("good", 0, "was pushed before")
	require.Equal(t, calls, p.steady.calls.Load())

	p.steady.wrong.Store(new("plain0"))
	pushesNothing("critical", 2, "got worse")

	p.steady.down.Store(true)
	p.shaky.down.Store(true)
	pushesNothing("outage", 3, "no verdict")

	// With no worker, the run waits to be cancelled.
	require.NoError(t, worker.cmd.Process.Signal(syscall.SIGTERM))
	worker.exits(0)
	cancelled := p.night("cancelled")
	cancelled.await("its jobs are queued", func() bool { return n.backlog("worker-oneshot") > 0 })
	operator, err := sjson.Set(cancelled.spec.Get("containers.0").Raw, "args", []string{"ai-evals", "cancel", runOf("cancelled")})
	require.NoError(t, err)
	cancelled.run(gjson.Parse(operator)).exits(0)
	p.requireVerdict(cancelled, 3)
	require.Len(t, p.snapshots(), 2)

	p.push("main", filetree.Tree{"evals/cases/broken.yaml": []byte("{id: broken, prompt: x}")})
	pushesNothing("mistake", 64, "broken.yaml")

	n.secrets["git"]["token"] = "expired-token"
	p.requireRetry("locked-out", "Authentication failed")
}

func TestANightOnRedis(t *testing.T) {
	t.Parallel()
	needPrograms(t, "redis-server")
	n := newNode(t, "k8s/overlays/redis")
	p := newProject(n)
	n.up("nats")
	p.requireRetry("early", "--redis: cannot use")
	n.up("redis")
	require.Contains(t, firstLine(t, n.address("redis-0", "6379"), "PING\r\n"), "NOAUTH")
	firstNight(t, p)

	login := fmt.Sprintf("AUTH %s\r\n", n.secret("redis", "password"))
	conn, err := net.Dial("tcp", n.address("redis-0", "6379"))
	require.NoError(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, login+"INFO commandstats\r\nQUIT\r\n")
	require.NoError(t, err)
	statistics, err := io.ReadAll(conn)
	require.NoError(t, err)
	require.Contains(t, string(statistics), "cmdstat_eval", "the jobs never went through Redis")
}

func TestEachWorkerServesItsOwnSurface(t *testing.T) {
	t.Parallel()
	ready.Mode(t, sandbox.ModeLandlock)
	ready.Languages(t, "bun", "python3", "bash")
	n := newNode(t, "k8s/base")
	n.up("nats")
	names := []string{"aggregator"}
	for _, surface := range eval.SurfaceNames() {
		names = append(names, "worker-"+string(surface))
	}
	workers := n.up(names...)[1:]
	for i, surface := range eval.SurfaceNames() {
		workers[i].await("it logs its surface", func() bool { return strings.Contains(workers[i].log(), `"surfaces":["`+string(surface)+`"]`) })
		require.Zero(t, n.backlog("worker-"+string(surface)))
	}

	doctor := workers[0].run(workers[0].spec.Get("initContainers.0"))
	doctor.exits(0)
	require.Contains(t, doctor.log(), "ran a script in the sandbox")
}
