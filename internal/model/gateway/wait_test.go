package gateway_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/gateway"
	"aievals/internal/model/meter"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

func TestABrokersAbsenceIsNotAnAgentsTimeNorItsFailure(t *testing.T) {
	for patience, record := range map[time.Duration]gateway.Record{
		time.Hour:        {Calls: 1},
		40 * time.Second: {Calls: 1, Abandoned: true, Unsent: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			model := run.Model{Provider: "p", ID: "m1"}
			ctx, callMeter := meter.New([]config.Provider{{Name: "p"}}, config.Retries{}).Open(t.Context(), meter.Account{
				Model: model, Limits: run.Limits{Seconds: 20},
				Record: func(context.Context, run.Call) error {
					time.Sleep(28 * time.Second)
					return nil
				},
			})
			endpoint := provider.Endpoint{API: run.APIOpenAIChat, BaseURL: "http://provider.invalid/v1"}
			endpoint.Transport = scripted.Transport(scripted.Handler(func(context.Context, scripted.Request) scripted.Reply {
				time.Sleep(3 * time.Second)
				return scripted.Reply{Text: "Hi"}
			}))
			_, g := gateway.Open(ctx, gateway.Options{Endpoint: endpoint, Model: model, Meter: callMeter})
			agent, leave := context.WithTimeout(t.Context(), patience)
			defer leave()
			request := httptest.NewRequestWithContext(agent, http.MethodPost, paths[endpoint.API], strings.NewReader("{}"))
			request.Header.Set("X-Api-Key", g.Token())
			g.ServeHTTP(httptest.NewRecorder(), request)
			require.Equal(t, record, g.Close())
			require.Equal(t, 3000.0, *callMeter.Close().LatencyMS)
		})
	}
}
