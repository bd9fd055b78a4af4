package engines

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/server"
)

func TestInspectFindsWhatAServerWouldInstall(t *testing.T) {
	t.Parallel()
	h := ready.Host(t, "bun", "python3")
	request := engine.Request{Offer: run.Offer{Languages: []string{"bun", "python3"}}, Workspace: filetree.Tree{"f/lib/two.py": []byte("two = 2")}}
	for _, c := range []struct {
		language, content string
		want              server.Inspection
	}{
		{"python3", "import json\nfrom f.lib.two import two\ndef main(): return two", server.Inspection{}},
		{"python3", "import numpy\ndef main(): pass", server.Inspection{Lack: "numpy"}},
		{"python3", "import numpy\nshared = 1", server.Inspection{Lack: "numpy", Flawed: true}},
		{"bun", "import _ from 'lodash'\nexport function main() { return _ }", server.Inspection{Lack: "lodash"}},
		{"bun", "export function main( {", server.Inspection{Flawed: true}},
	} {
		found, err := inspect(t.Context(), h, request, &windmill.Script{Path: "loose", Language: c.language, Content: c.content})
		require.NoError(t, err)
		require.Equal(t, c.want, found, c.content)
	}
}
