package sweep

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhosePlanAnIDStandsFor(t *testing.T) {
	for k, want := range map[known]source{
		{}:                                fromRequest,
		{folder: true}:                    fromFolder,
		{plan: planStored}:                fromBroker,
		{plan: planStored, folder: true}:  fromBroker,
		{plan: planDamaged}:               fromNowhere,
		{plan: planDamaged, folder: true}: fromFolder,
		{plan: planCleared}:               fromNowhere,
		{plan: planCleared, folder: true}: fromFolder,
	} {
		require.Equal(t, want, k.source(), "%+v", k)
	}
}

func TestTheTableOfStates(t *testing.T) {
	for _, row := range []struct {
		name string
		known
		want step
	}{
		{"a local run", known{local: true}, stepRead},
		{"a run that is waited for", known{}, stepRead},
		{"a detached run", known{detach: true}, stepQueue},
		{"a detached resume", known{detach: true, folder: true}, stepRead},
		{"a detached retry before the queueing", known{named: true, detach: true, plan: planStored, brokerEpoch: 1}, stepQueue},
		{"a detached retry after it", known{named: true, detach: true, plan: planStored, brokerEpoch: 1, queued: true}, stepLeave},
		{"a detached retry of a half-begun resume", known{named: true, detach: true, plan: planStored, brokerEpoch: 2}, stepRead},
		{"a detached retry whose folder may have scores", known{named: true, detach: true, plan: planStored, folder: true}, stepRead},
		{"a detached retry of a cleared run", known{named: true, detach: true, plan: planCleared, folder: true}, stepRead},

		{"new, here", known{read: true, local: true, due: 1}, stepBegin},
		{"new, on a fleet", known{read: true, named: true, due: 1}, stepBegin},
		{"resumed with nothing to do", known{read: true, epoch: 1, ended: true}, stepFinish},
		{"resumed here", known{read: true, local: true, epoch: 1, ended: true, due: 1}, stepBegin},
		{"resumed on its fleet", known{read: true, epoch: 1, brokerEpoch: 1, queued: true, due: 1}, stepBegin},
		{"resumed on another", known{read: true, epoch: 1, ended: true, due: 1}, stepMove},
		{"asked for again, and ended with errors", known{read: true, named: true, epoch: 1, ended: true, due: 1}, stepFinish},
		{"asked for again, under way", known{read: true, named: true, epoch: 2, brokerEpoch: 2, queued: true, due: 1}, stepJoin},
		{"asked for again, never queued", known{read: true, named: true, epoch: 2, brokerEpoch: 2, due: 1}, stepTakeOver},
		{"asked for again, on a broker that lost it", known{read: true, named: true, epoch: 2, due: 1}, stepMove},
		{"asked for again, its local process killed", known{read: true, named: true, local: true, epoch: 1, brokerEpoch: 1, queued: true, due: 1}, stepBegin},
	} {
		require.Equal(t, row.want, row.next(), row.name)
	}
}
