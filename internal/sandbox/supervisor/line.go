package supervisor

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"syscall"
)

const (
	// Look is the byte that asks for one look at the caps of a plan that is Unwatched.
	Look = 'L'
	// orderMark is followed by the length of a plan's JSON, and that JSON.
	orderMark  = 'P'
	streamsMax = 3
)

// Order is the message that has a plan run, and the rights that must go with its first byte. streams are the code's
// stdin, stdout and stderr. Without the third, stderr is stdout.
func Order(plan *Plan, streams []*os.File) (message, rights []byte) {
	body, err := json.Marshal(plan)
	if err != nil {
		panic(err) // A plan holds only texts and numbers.
	}
	var fds []int
	for _, stream := range streams {
		// Fd also makes the pipe blocking, as programs expect.
		fds = append(fds, int(stream.Fd()))
	}
	return append(binary.BigEndian.AppendUint32([]byte{orderMark}, uint32(len(body))), body...), syscall.UnixRights(fds...)
}

type order struct {
	plan    *Plan
	streams []int
}

// line is the supervisor's end of the control socket.
type line struct {
	socket *os.File
	orders chan order
	looks  chan struct{}
	// closed, like orders, closes when ai-evals has hung up.
	closed chan struct{}
}

func openLine() *line {
	// A read that blocks would hold a thread, and have the runtime's monitor poll for a while.
	_ = syscall.SetNonblock(ControlFD, true)
	l := &line{socket: os.NewFile(ControlFD, "control"), orders: make(chan order), looks: make(chan struct{}, 1), closed: make(chan struct{})}
	go func() {
		for l.receive() {
		}
		close(l.closed)
		close(l.orders)
	}()
	return l
}

func (l *line) receive() (open bool) {
	mark, streams := l.readMark()
	if mark == Look {
		select {
		case l.looks <- struct{}{}:
		default:
		}
		return true
	}
	var length uint32
	if mark != orderMark || len(streams) < 2 || binary.Read(l.socket, binary.BigEndian, &length) != nil {
		return false
	}
	next, body := order{streams: streams}, make([]byte, length)
	if _, err := io.ReadFull(l.socket, body); err != nil || json.Unmarshal(body, &next.plan) != nil {
		return false
	}
	l.orders <- next
	return true
}

// readMark gives 0 at the end of the line.
func (l *line) readMark() (mark byte, streams []int) {
	raw, err := l.socket.SyscallConn()
	if err != nil {
		return 0, nil
	}
	first, rights := make([]byte, 1), make([]byte, syscall.CmsgSpace(4*streamsMax))
	var rightsLength int
	_ = raw.Read(func(fd uintptr) bool {
		_, rightsLength, _, _, err = syscall.Recvmsg(int(fd), first, rights, 0)
		return !errors.Is(err, syscall.EAGAIN)
	})
	if messages, _ := syscall.ParseSocketControlMessage(rights[:rightsLength]); len(messages) > 0 {
		streams, _ = syscall.ParseUnixRights(&messages[0])
	}
	for _, stream := range streams {
		syscall.CloseOnExec(stream)
	}
	return first[0], streams
}
