package scripted_test

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

func TestCancellingAStalledCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	left := make(chan struct{})
	server := endpoint(run.APIOpenAIChat, func(ctx context.Context, _ scripted.Request) scripted.Reply {
		cancel()
		<-ctx.Done()
		close(left)
		return scripted.Reply{Text: "too late"}
	})
	_, err := provider.Complete(ctx, server, model, hello)
	require.Equal(t, run.ClassLostCall, run.FaultOf(err).Class)
	<-left

	_, err = provider.Complete(ctx, server, model, hello)
	require.Equal(t, run.ClassConnection, run.FaultOf(err).Class)
}

func TestAStreamCanEndInEveryWay(t *testing.T) {
	for _, ending := range []string{"finished", "broken", "cancelled", "closed"} {
		t.Run(ending, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			proceed, left := make(chan struct{}), make(chan struct{})
			transport := scripted.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				defer close(left)
				_, _ = io.WriteString(w, "first")
				select {
				case <-proceed:
				case <-r.Context().Done():
				}
				if ending == "broken" {
					panic(http.ErrAbortHandler)
				}
			}))
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://scripted.invalid", nil)
			require.NoError(t, err)
			response, err := transport.RoundTrip(request)
			require.NoError(t, err)
			defer response.Body.Close()
			first := make([]byte, 5)
			_, err = io.ReadFull(response.Body, first)
			require.NoError(t, err)
			require.Equal(t, "first", string(first))

			switch ending {
			case "cancelled":
				cancel()
			case "closed":
				require.NoError(t, response.Body.Close())
			default:
				close(proceed)
			}
			<-left
			_, err = io.ReadAll(response.Body)
			require.Equal(t, ending == "finished", err == nil, "%v", err)
		})
	}
}
