package suite_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func TestBundleRoundTrip(t *testing.T) {
	source := modifyCase()
	source["cases/all.yaml"], source["cases/m/start/logo.png"], source["variants/oneshot/a.md"] = twoCases, "\x89PNG\r\n\x00", "Be <brief>."
	project := source.mustLoad(t)
	bundle := &eval.Bundle{Cases: project.Cases, Variants: project.Variants, Assets: map[string]filetree.Tree{"skills": {"a": []byte("b")}}}
	data, hash, err := bundle.Pack()
	require.NoError(t, err)

	unpacked, err := eval.Unpack(data)
	require.NoError(t, err)
	require.Equal(t, eval.Version(project.Cases), eval.Version(unpacked.Cases))
	require.Equal(t, []byte("\x89PNG\r\n\x00"), unpacked.Case("m").Initial["logo.png"])
	require.Nil(t, unpacked.Case("none"))
	variant, _ := unpacked.Variant(run.SurfaceOneshot, "a")
	require.Equal(t, "Be <brief>.", variant.Text)

	slices.Reverse(unpacked.Cases)
	slices.Reverse(unpacked.Variants)
	again, hashAgain, err := unpacked.Pack()
	require.NoError(t, err)
	require.Equal(t, data, again)
	require.Equal(t, hash, hashAgain)

	_, err = eval.Unpack(data[:len(data)-4])
	require.Error(t, err)
}

func TestBundleOfANewerRelease(t *testing.T) {
	unpack := func(text string) error {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, err := writer.Write([]byte(text))
		require.NoError(t, errors.Join(err, writer.Close()))
		_, err = eval.Unpack(packed.Bytes())
		return err
	}
	require.ErrorContains(t, unpack(`{"format": 99}`), "upgrade ai-evals")
	require.ErrorContains(t, unpack(`{"format": 1, "cases": [{"checks": [{"kind": "novel", "with": {}}]}]}`), `no check "novel": upgrade ai-evals`)
}
