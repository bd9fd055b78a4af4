package sandbox_test

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
)

// Go's runtime sends SIGURG to its own threads whenever it likes.
func TestASignalToTheSupervisorCostsNoSocket(t *testing.T) {
	t.Parallel()
	process, err := openMode(t, sandbox.ModeLandlock).Start(t.Context(), python(t, `
print(os.getppid(), flush=True); input()
print(sum(socket.socket().fileno() == 0 for _ in range(3000)), flush=True); input()`))
	require.NoError(t, err)
	defer process.Close()
	var supervisor, lost int
	_, err = fmt.Fscanln(process.Stdout, &supervisor)
	require.NoError(t, err)
	fmt.Fprintln(process.Stdin)
	read := make(chan error)
	go func() {
		_, err := fmt.Fscanln(process.Stdout, &lost)
		read <- err
	}()
	for {
		select {
		case err := <-read:
			require.NoError(t, err)
			require.Zero(t, lost)
			return
		case <-time.After(50 * time.Microsecond):
		}
		threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", supervisor))
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			_ = syscall.Tgkill(supervisor, id, syscall.SIGURG)
		}
	}
}
