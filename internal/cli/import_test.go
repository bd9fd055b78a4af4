package cli_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"aievals/internal/testenv"
)

func TestImportOfARealCheckout(t *testing.T) {
	checkout := testenv.WindmillCheckout(t)
	testscript.Run(t, testscript.Params{Dir: "testdata/checkout", RequireExplicitExec: true, Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Vars = append(append(env.Vars, sharedEnvironment()...), "CHECKOUT="+checkout, "AI_EVALS_WINDMILL_SOURCE="+checkout)
		return nil
	}})
}
