package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"aievals/internal/eval"
	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/model/meter"
	"aievals/internal/model/tracing"
	"aievals/internal/run"
)

var errNotPlanned = errors.New("the job is not in its run's plan")

// attempt is one delivery of one job.
type attempt struct {
	*worker
	*plan
	lane       *servedLane
	epoch      *epoch
	job        run.Job
	arm        *run.PlannedArm
	task       *eval.Case
	variant    eval.Variant
	hasVariant bool
	// generation is nil until one is drawn or found.
	generation *run.Generation
	// retry is set once a round has failed.
	retry *eval.Retry
	// failedRounds is the last round that this delivery has seen fail, and earn another.
	failedRounds int
	// checked is the score of layers 1 and 2, if an earlier delivery has left only the judging.
	checked  *run.Score
	hold     *meter.Hold
	handedOn bool
	// hasResult: this delivery has stored the attempt's result, or knows that an earlier one did.
	hasResult bool
	// duty is the step that it is at, and handovers lists the workers that have failed at it in this epoch.
	duty      string
	handovers []run.Trouble
}

func (w *worker) newAttempt(lane *servedLane, epoch *epoch, job run.Job) (*attempt, error) {
	plan, err := w.plans.of(epoch.ctx, job)
	if err != nil {
		return nil, err
	}
	a := &attempt{worker: w, plan: plan, lane: lane, epoch: epoch, job: job, arm: plan.manifest.Arm(job.Arm), task: plan.bundle.Case(job.CaseID)}
	if a.arm == nil {
		return nil, fmt.Errorf("%s on %s: %w", job.CaseID, job.Arm, errNotPlanned)
	}
	a.variant, a.hasVariant = plan.bundle.Variant(a.arm.Surface, a.arm.Variant)
	return a, nil
}

// carryOut answers Done only once the stream holds a result, or the judge's lane the job.
// Its error is errLeftToPeer, the broker's, or the end of the epoch.
func (a *attempt) carryOut(delivery queue.Delivery) (queue.Answer, error) {
	ctx := a.epoch.ctx
	earlier, release := a.peers.claim(a)
	defer release()
	if a.hasResult = earlier == finished; earlier == unfinished {
		if err := a.recall(ctx); err != nil {
			return queue.Done(), err
		}
	}
	if a.hasResult {
		return queue.Done(), nil
	}

	ctx, step := tracing.Work(ctx, a.manifest, a.job, a.Name)
	defer step.End(nil)
	scored, err := a.generateAndScore(ctx, delivery)
	if errors.Is(err, errForTheJudge) {
		return queue.Done(), a.handOn(ctx, delivery)
	}
	if err != nil {
		step.Fail(err)
		// Whatever fails while the attempt is being stopped may have failed for that reason alone.
		if ctx.Err() != nil {
			return queue.Done(), ctx.Err()
		}
		if errors.Is(err, errLeftToPeer) || errors.Is(err, bus.ErrUnavailable) && !errors.Is(err, bus.ErrRefused) {
			return queue.Done(), err
		}
		fault := run.FaultOf(err)
		// What the broker refuses, it refuses of every worker.
		if !errors.Is(err, bus.ErrRefused) {
			if err := a.failed(ctx, fault); err != nil && !errors.Is(err, bus.ErrRefused) {
				return queue.Done(), err
			}
		}
		// The meter has already retried the provider's faults, except those that it could not.
		if (fault.Class == run.ClassSandbox || fault.Midway) && delivery.Retries < a.Retries.Count && (!fault.TimedOut || delivery.Retries == 0) {
			return queue.Retry(a.meter.Backoff(delivery.Retries)), nil
		}
		scored = run.Unscored(fault)
	}
	// Left in the queue, an attempt whose result cannot be stored would be drawn and paid for without end.
	if err = a.report(ctx, scored); errors.Is(err, bus.ErrRefused) {
		a.generation = nil
		err = a.report(ctx, run.Unscored(run.FaultOf(err)))
	}
	return queue.Done(), err
}

func (a *attempt) isRescore() bool {
	return a.job.Stage == run.JobScore
}

// recall picks up what an earlier delivery or epoch left, so that an answer is never paid for, or drawn, twice.
func (a *attempt) recall(ctx context.Context) error {
	last, err := a.bus.LastOfAttempt(ctx, a.job.RunID, a.job.AttemptID)
	if bus.IsLost(err) {
		return nil
	} else if err != nil {
		return err
	}
	if last.Generation != nil && !last.Generation.Aborted {
		a.generation, a.checked = last.Generation, last.Checked
	}
	if last.Epoch == a.job.Epoch {
		a.handovers = last.Handovers
	}
	a.hasResult = last.Attempt != nil && (last.Attempt.Outcome.Scored() || last.Attempt.Epoch >= a.job.Epoch)
	return nil
}

func (a *attempt) generateAndScore(ctx context.Context, delivery queue.Delivery) (scored run.Score, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a.Log.Error("panic in an attempt", "attempt", a.job.AttemptID, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if delivery.Losses >= maxLosses {
		return scored, run.Faultf(run.ClassWorkerLost, "%d workers were lost while they held this attempt", delivery.Losses)
	}
	if a.task == nil || (!a.hasVariant && !a.isRescore()) {
		return scored, fmt.Errorf("the run's bundle lacks case %s or variant %s", a.job.CaseID, a.arm.Variant)
	}
	if a.checked != nil {
		return a.judge(ctx, *a.checked)
	}
	scored, err = a.playRounds(ctx)
	if err != nil || a.manifest.Judge == nil || len(a.task.Rubric) == 0 || scored.Outcome != run.OutcomePass {
		return scored, err
	}
	a.checked = new(scored)
	if err := a.publish(ctx, run.Event{Kind: run.EventGeneration, Generation: a.generation, Checked: a.checked}); err != nil {
		return scored, err
	}
	return a.judge(ctx, scored)
}

// generateAndCheck goes as far as layers 1 and 2.
func (a *attempt) generateAndCheck(ctx context.Context) (scored run.Score, err error) {
	slow := a.task.RunsCode()
	a.duty = a.checking()
	if a.Admit != nil && slow {
		if err := a.Admit(ctx, a.manifest.Provenance); err != nil {
			return scored, err
		}
	}
	if a.generation == nil {
		if err := a.Scorer.Ready(a.task, a.manifest.Provenance.Offer); err != nil {
			return scored, err
		}
		if err := a.generate(ctx); err != nil {
			return scored, err
		}
		if slow {
			if err := a.publish(ctx, run.Event{Kind: run.EventGeneration, Generation: a.generation}); err != nil {
				return scored, err
			}
		}
	}
	if slow {
		if err := a.begin(ctx, a.checking()); err != nil {
			return scored, err
		}
	} else {
		a.duty = a.checking()
		// The answer is paid for and not stored yet, and its checks take no time: see it through.
		ctx = context.WithoutCancel(ctx)
	}
	scoring, step := tracing.Begin(ctx, "score")
	scored, err = a.Scorer.Score(scoring, a.task, a.generation, a.manifest.Provenance.Offer)
	step.End(err)
	if err == nil {
		a.succeeded(ctx, a.duty)
	}
	// Code that was killed by a cancel has not failed.
	return scored, cmp.Or(err, ctx.Err())
}

func (a *attempt) report(ctx context.Context, scored run.Score) error {
	record := run.Slot{AttemptID: a.job.AttemptID, CaseID: a.job.CaseID, Arm: a.arm, Repetition: a.job.Repetition}.Attempt(a.job.Epoch)
	record.Score, record.Worker = scored, a.Name
	record.Handovers = slices.DeleteFunc(slices.Clone(a.handovers), func(h run.Trouble) bool { return h.WorkerID == a.ID })
	if g := a.generation; g != nil {
		record.GenerationID, record.Trace = g.ID, g.Trace
		if !g.Aborted {
			if record.Effort = g.Effort; a.arm.Rounds > 0 {
				record.CostByRound = g.CostByRound()
			}
			if !scored.Outcome.Scored() {
				record.FailedRounds = max(a.failedRounds, len(g.Earlier))
			}
		}
	}
	a.Log.Debug("attempt finished", "run", a.job.RunID, "attempt", record.ID, "case", record.CaseID, "arm", record.Name, "outcome", record.Outcome)
	err := a.publish(ctx, run.Event{Kind: run.EventResult, Attempt: &record, Generation: a.generation})
	if a.hasResult = err == nil; a.hasResult {
		tracing.Result(ctx, scored)
	}
	return err
}

// publish outlasts a cancel, because what it stores has been paid for.
func (a *attempt) publish(ctx context.Context, event run.Event) error {
	event.RunID, event.Epoch = a.job.RunID, a.job.Epoch
	if event.Kind == run.EventGeneration || event.Kind == run.EventHandover {
		event.Handovers = a.handovers
	}
	err := a.bus.Publish(context.WithoutCancel(ctx), event)
	if err == nil && a.OnEvent != nil {
		a.OnEvent(event)
	}
	return err
}
