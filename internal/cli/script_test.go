package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"aievals/internal/parts/program"
	"aievals/internal/testenv/ready"
)

// programs are on the PATH of every test in this package, as copies of the test binary.
var programs = map[string]func(){
	"ai-evals":   func() { program.Main(os.Args[0]) },
	"producer":   func() { program.Main(os.Args[0]) },
	"worker":     func() { program.Main(os.Args[0]) },
	"aggregator": func() { program.Main(os.Args[0]) },
}

// scriptCommands may be used in testdata/script. A test file adds its own from an init function.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"exits": cmdExits, "needs-sandbox": cmdNeedsSandbox,
}

func TestMain(m *testing.M) {
	program.Add()
	testscript.Main(m, programs)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			repository, err := filepath.Abs("../..")
			env.Setenv("REPOSITORY", repository)
			env.Values[testKey{}] = env.T()
			env.Vars = append(env.Vars, sharedEnvironment()...)
			return err
		},
	})
}

// sharedEnvironment is what a program under test gets beside PATH: the cache that `setup` filled, and no keys.
func sharedEnvironment() []string {
	cache := os.Getenv("AI_EVALS_CACHE")
	if userCache, err := os.UserCacheDir(); cache == "" && err == nil {
		cache = filepath.Join(userCache, "ai-evals")
	}
	// The race detector otherwise sleeps for a second at every exit.
	return []string{"AI_EVALS_CACHE=" + cache, "GORACE=atexit_sleep_ms=0"}
}

// testKey holds a script's own test among its values.
type testKey struct{}

// cmdNeedsSandbox runs `needs-sandbox LANGUAGE...`, which skips the script loudly where those cannot run.
func cmdNeedsSandbox(ts *testscript.TestScript, _ bool, languages []string) {
	t := ts.Value(testKey{}).(testing.TB)
	ready.Sandbox(t)
	ready.Languages(t, languages...)
}

// cmdExits runs `exits CODE PROGRAM ARG...` and demands that very exit code.
func cmdExits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
