package sandbox

import (
	"fmt"
	"io"
	"os"
	"syscall"
)

// Function is code of our own binary that can run as the sandboxed program.
type Function struct{ name string }

// Register names a Function. Call it to initialise a package-level variable:
//
//	var evaluator = sandbox.Register("expressions", serve)
//
// In the child, that very call runs main and exits, with 1 after an error. So neither the program's own main nor a
// TestMain is involved, and main must not rely on init functions of its own package. Its arguments are os.Args[1:].
//
// The child is our binary, reference solutions included, so main must give untrusted input no way to read files.
func Register(name string, main func(stdin io.Reader, stdout io.Writer) error) Function {
	function := Function{name: "ai-evals-sandbox-function:" + name}
	if len(os.Args) > 0 && os.Args[0] == function.name {
		// os.Exit would run the race detector's exit hook, which sleeps for a second.
		if err := main(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			syscall.Exit(1)
		}
		syscall.Exit(0)
	}
	return function
}
