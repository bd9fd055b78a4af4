package memo

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOnlyAnOutcomeThatHoldsOverTimeIsTrusted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, m := With(t.Context(), &Memo{})
		steady, drawsLots, heads, tails := Digest{1}, Digest{2}, Digest{3}, Digest{4}
		for range 2 {
			m.Note(steady, heads, time.Now(), "heads")
		}
		m.Note(drawsLots, heads, time.Now(), "heads")
		m.Note(drawsLots, tails, time.Now(), "tails")
		require.Nil(t, m.Recall(steady), "a clock of whole seconds would pass for steady")

		require.False(t, m.Recalled())

		time.Sleep(apart)
		m.Note(steady, heads, time.Now(), "heads")
		m.Note(drawsLots, heads, time.Now(), "heads")
		require.Equal(t, "heads", m.Recall(steady))
		require.Nil(t, m.Recall(drawsLots))

		m.Note(steady, tails, time.Now(), "tails")
		require.Nil(t, m.Recall(steady))
	})
}
