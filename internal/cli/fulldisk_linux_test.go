package cli_test

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/scripted"
	"aievals/internal/testenv"
)

// onFullDisk fills the disk but for $1 KiB, runs into that, makes room and resumes.
const onFullDisk = `set -e
ai-evals run --model local/m1 --case c1 >/dev/null
cat results/*/* >earlier
first=$(ls results)
head -c $((32768 - $1))K /dev/zero >results/ballast
code=0
ai-evals run --model local/m1 --repeat 10 --concurrency 4 || code=$?
echo "stopped with $code" >&2
cat "results/$first"/* | cmp - earlier
rm results/ballast
ai-evals run --resume latest --json
`

func TestAFullDiskStopsARunAndLosesNothing(t *testing.T) {
	t.Parallel()
	if output, err := exec.Command("bwrap", "--dev-bind", "/", "/", "--size", "4096", "--tmpfs", t.TempDir(), "true").CombinedOutput(); err != nil {
		testenv.Missing(t, "bubblewrap 0.7 or later, to make a small disk: %v %s", err, output)
	}
	// The broker's store or the run's folder may be the first to fill it.
	for _, freeKiB := range []int{200, 450, 800} {
		t.Run(fmt.Sprint(freeKiB), func(t *testing.T) {
			r := newRig(t, 10)
			r.answerWith(func(context.Context, scripted.Request) scripted.Reply {
				return scripted.Reply{Text: strings.Repeat("right ", 1000), Usage: rigUsage}
			})
			r.write("full.sh", onFullDisk)
			p := r.start(fmt.Sprintf("bwrap --die-with-parent --dev-bind / / --size %d --tmpfs %s/results sh full.sh %d", 32<<20, r.dir, freeKiB)).exits(0)
			require.Regexp(t, `(is the disk full\?|no space left on device).*\nstopped with 70`, p.stderr.String())

			final := p.summary()
			require.Equal(t, 100, final.Attempts.Pass)
			calls := len(r.takeRequests()) - 1
			require.LessOrEqual(t, calls, 100+4, "only the calls in flight are made again")
			// A call is noted before it is sent, so the lost ones may include one that never left.
			const callUSD = 0.0046
			billed := int(math.Round(*final.TotalCostUSD / callUSD))
			require.LessOrEqual(t, billed, calls)
			require.GreaterOrEqual(t, billed+final.CallsLost, calls, "each call is in the spend, or counted as lost")
		})
	}
}
