package studio_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/studio"
	"aievals/internal/testenv"
)

// browser is one tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context

	mu sync.Mutex
	// faults holds uncaught exceptions, and whatever the content policy refused.
	faults []string
}

func newBrowser(t *testing.T) *browser {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" {
		testenv.Missing(t, "chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.StartTimeout(patience), chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	for _, flag := range []string{"disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "no-proxy-server"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, endBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(endBrowser)
	b := &browser{t: t}
	ctx, endTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			b.faults = append(b.faults, fmt.Sprint(e.ExceptionDetails))
		case *log.EventEntryAdded:
			if e.Entry.Source == log.EntrySourceSecurity {
				b.faults = append(b.faults, e.Entry.Text)
			}
		}
	}))
	t.Cleanup(endTab)
	b.ctx = ctx
	require.NoError(t, chromedp.Do(ctx))
	return b
}

func ask[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	answer, err := chromedp.Run(ctx, action)
	require.NoError(b.t, err)
	return answer
}

// follow does something that opens a page, and waits until that has loaded.
func (b *browser) follow(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.RunResponse(ctx, action)
	require.NoError(b.t, err)
}

func (b *browser) open(url string) { b.follow(chromedp.Navigate(url)) }

func (b *browser) click(selector string) { b.follow(chromedp.Click(chromedp.CSS(selector))) }

func (b *browser) until(expression string) {
	b.t.Helper()
	ask(b, chromedp.Poll[bool]("Boolean("+expression+")", chromedp.WithPollingTimeout(0)))
}

func (b *browser) untilText(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return ask(b, chromedp.Evaluate[[]string](fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent.trim())", selector)))
}

// rows reads a table as the command line prints it, with each arm by its whole name.
func (b *browser) rows(selector string) [][]string {
	return ask(b, chromedp.Evaluate[[][]string](fmt.Sprintf(
		"[...document.querySelectorAll(%q)].map((row) => [...row.cells].map((c) => c.querySelector('.arm')?.title ?? c.textContent.trim()))", selector+" tbody tr")))
}

// plotted waits for a chart, and returns the values that the chart library holds.
func (b *browser) plotted(canvas string) [][]float64 {
	chart := fmt.Sprintf("globalThis.Chart?.getChart(%q)", canvas)
	b.until(chart)
	return ask(b, chromedp.Evaluate[[][]float64](chart+".data.datasets.map((set) => set.data.map((point) => point.y))"))
}

var columnGap = regexp.MustCompile(` {2,}`)

// printedRows finds a table by its title in a command's output.
func printedRows(t *testing.T, output, title string, count int) (rows [][]string) {
	_, table, found := strings.Cut(output, title+"\n")
	require.True(t, found, output)
	for _, line := range strings.Split(table, "\n")[1 : 1+count] {
		rows = append(rows, columnGap.Split(strings.TrimSpace(line), -1))
	}
	return rows
}

// The steps share one browser and build on one another, as a user's do.
func TestInABrowser(t *testing.T) {
	t.Parallel()
	b, r := newBrowser(t), newRig(t)
	earlier := r.run("--model local/m1 --repeat 2 --official")
	r.write("variants/oneshot/baseline.md", "Answer at once.\nBe good.")
	s := r.serve(studio.Options{})
	step := func(name string, do func(t *testing.T)) {
		if !t.Run(name, func(t *testing.T) {
			b.t = t
			do(t)
			b.mu.Lock()
			defer b.mu.Unlock()
			require.Empty(t, b.faults)
		}) {
			t.FailNow()
		}
	}
	var id string

	step("start a run and watch it end", func(t *testing.T) {
		release := r.holdLastCase()
		b.open(s.url + "/new")
		for _, value := range []string{"local/m1", "baseline", "sloppy"} {
			ask(b, chromedp.Click(chromedp.CSS(`input[value="`+value+`"]`)))
		}
		ask(b, chromedp.Click(chromedp.CSS(`[name=official]`)))
		ask(b, chromedp.SendKeys(chromedp.CSS(`[name=repeat]`), "3"))
		b.untilText("#planned", "48")
		require.Equal(t, []string{"ai-evals run --variant baseline,sloppy --model local/m1 --repeat 3 --official"}, b.texts(".command code"))
		require.EqualValues(t, 16, r.calls.Load(), "a plan calls no model")

		b.click("#go")
		id = strings.TrimPrefix(ask(b, chromedp.Location()), s.url+"/runs/")
		b.untilText("#done", "42 of 48 done")
		require.Equal(t, []string{"running"}, b.texts("#state"))
		ask(b, chromedp.Focus(chromedp.CSS(`.tabs a[href$="/cases"]`)))
		release()
		b.untilText("#state", "complete")
		require.Equal(t, []string{"Cases8"}, b.texts("a:focus"), "the keyboard keeps its place")
	})

	step("the page has the command line's numbers", func(t *testing.T) {
		printed := r.cli("report " + id)
		leaderboard := b.rows("#leaderboard")
		require.Equal(t, printedRows(t, printed, "Leaderboard", 2), leaderboard)
		require.Equal(t, []string{"88%", "38%"}, []string{leaderboard[0][3], leaderboard[1][3]})
		require.Equal(t, printedRows(t, printed, "Reliability and cost", 2), b.rows(`[aria-label="Reliability and cost"]`))
		require.Contains(t, printed, "30 pass, 18 fail, 0 error, 0 skipped; total cost $0.216")
		require.Equal(t, []string{"48", "30", "18", "0", "0", "$0.216"}, b.texts(".tiles dd"))
		require.Equal(t, [][]float64{{87.5}, {37.5}}, b.plotted("scatter"))
	})

	step("compare two variants", func(t *testing.T) {
		b.click("#compare")
		printed := r.cli(strings.TrimPrefix(b.texts(".command code")[0], "ai-evals "))
		require.Equal(t, []string{"significantly worse on these cases"}, b.texts("#verdict"))
		require.Equal(t, []string{"88%", "38%"}, b.texts("#base-rate, #candidate-rate"))
		shown := b.texts("#verdict, #difference, .strip dd")
		require.Len(t, shown, 6)
		for _, figure := range shown {
			require.Contains(t, printed, "  "+figure+"\n")
		}
		require.Equal(t, []string{"c1", "c2", "c3", "c4", "c5", "c7"}, b.texts("tbody th"))
		require.Equal(t, []string{"broken", "broken", "broken", "broken", "broken", "fixed"}, b.texts("tbody .badge"))

		b.click(`.tabs a[href^="/compare/variants"]`)
		require.Equal(t, []string{"Answer at once.", "Be good."}, b.texts("del code"))
		require.Equal(t, []string{"Answer.", "Be sloppy."}, b.texts("ins code"))
	})

	step("open a diff by the keyboard", func(t *testing.T) {
		b.click(`.tabs a[href^="/compare?"]`)
		ask(b, chromedp.KeyEvent("jj"))
		b.follow(chromedp.KeyEvent("\r"))
		require.Equal(t, []string{"c2 broken"}, b.texts("h1"))
		require.Equal(t, []string{"right", "wrong"}, b.texts(".diff mark"))
	})

	step("markup stays text", func(t *testing.T) {
		isText := func(selector string) {
			require.Equal(t, []string{markup + `\u202e`}, b.texts(selector))
			require.Empty(t, b.texts("#planted, main img, main script"))
			require.NotEqual(t, "taken", ask(b, chromedp.Title()))
		}
		b.follow(chromedp.KeyEvent("["))
		isText("ins code")
		b.click(`.side + .side a[href*="/attempts/"]`)
		isText("#files pre")
		isText("#transcript .assistant pre")
		isText(".mismatch ins code")
	})

	step("open a trend", func(t *testing.T) {
		b.follow(chromedp.KeyEvent("t"))
		require.Equal(t, [][]float64{{0.875, 0.875}, {0.375}}, b.plotted("trend-0"))
		require.JSONEq(t, `[{"x": 1, "label": "prompt"}]`, gjson.Get(ask(b, chromedp.Evaluate[string](`document.querySelector("canvas").dataset.chart`)), "marks").Raw)
		// Both have the pass rate, its interval and the unscored attempts from their third column on.
		printed, shown := printedRows(t, r.cli("history trend baseline"), "oneshot:baseline:local/m1", 2), b.rows("#points")
		require.Equal(t, earlier, printed[0][0])
		require.Equal(t, [][]string{printed[1][2:5], printed[0][2:5]}, [][]string{shown[0][2:5], shown[2][2:5]})
		require.Equal(t, "prompt", shown[0][8])
	})

	step("the leaderboard fits a small laptop", func(t *testing.T) {
		ask(b, chromedp.EmulateViewport(1000, 700))
		b.open(s.url + "/runs/" + id)
		require.Zero(t, ask(b, chromedp.Evaluate[int](`(e => e.scrollWidth - e.clientWidth)(document.querySelector("#leaderboard .scroll"))`)))
	})

	step("no view is wider than a phone", func(t *testing.T) {
		ask(b, chromedp.EmulateViewport(360, 700))
		pair := fmt.Sprintf("?base=%s@baseline&candidate=%[1]s@sloppy", id)
		for _, path := range []string{"/runs", "/new", "/runs/" + id, "/runs/" + id + "/cases", "/compare" + pair, "/compare/artifacts" + pair + "&case=c1", "/trends"} {
			b.open(s.url + path)
			require.LessOrEqual(t, ask(b, chromedp.Evaluate[int]("document.documentElement.scrollWidth")), 360, path)
		}
	})

	step("the theme outlasts the page", func(t *testing.T) {
		background := func() string {
			return ask(b, chromedp.Evaluate[string]("getComputedStyle(document.body).backgroundColor"))
		}
		before := background()
		ask(b, chromedp.Click(chromedp.CSS("#theme")))
		b.open(s.url + "/runs")
		require.NotEqual(t, before, background())
	})

	step("sign in with a token", func(t *testing.T) {
		locked := r.serve(studio.Options{Token: token})
		b.open(locked.url + "/runs/" + id + "/cases?show=failing")
		ask(b, chromedp.SendKeys(chromedp.CSS("[name=token]"), token))
		b.click(".signin button")
		require.Equal(t, locked.url+"/runs/"+id+"/cases?show=failing", ask(b, chromedp.Location()))
		require.Len(t, b.texts("tbody tr"), 6)
	})
}
