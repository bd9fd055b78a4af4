// Package producer turns a request into a finished plan, and the plan into jobs.
package producer

import (
	"cmp"
	"context"
	"os/exec"
	"strings"

	"aievals/internal/analysis"
	"aievals/internal/analysis/history"
	"aievals/internal/analysis/results"
	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/runtimes"
	"aievals/internal/eval/target"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/labels"
	"aievals/internal/run"
)

// Request is what a user asked to run.
type Request struct {
	Selection config.Selection
	// Revisions, of windmill_source, take the place of the one in the settings. Each of several gets arms of its own.
	Revisions []string
	// Judge names a model, or is empty. NoJudge outranks it.
	Judge    string
	NoJudge  bool
	Official bool
	// BudgetUSD caps the whole run. Zero sets no cap.
	BudgetUSD float64
	// Scheduler is empty for fixed repeats.
	Scheduler run.SchedulerName
	// UntilDecided, if set, takes its place.
	UntilDecided *UntilDecided
	// Seed picks the cases of Selection.Sample.
	Seed uint64
	// Reuse, if set, is a run whose generations are taken wherever the request is the same.
	Reuse *results.Run
	// Rounds is how many answers a failing attempt may give. Zero is one.
	Rounds int
	// RunID names the run in place of an id made from the time.
	RunID string
	// DryRun asks for a plan to look at. Nothing is installed or asked of a server for it, and it cannot be run.
	DryRun bool
}

// Plan is a run that has not started.
type Plan struct {
	analysis.Work
	// Packed is the bundle as it is stored and sent.
	Packed []byte
	// Notes tell the user what the selection left out.
	Notes []string

	// replies holds the files of replies by their names in the arms.
	replies map[string]*target.ReplyFile
}

// New turns a request into a run that has not started. It calls no model and needs no key. Nothing changes the plan afterwards.
func New(ctx context.Context, p *project.Project, request Request) (*Plan, error) {
	all, err := p.Suite()
	if err != nil {
		return nil, err
	}
	request.Judge = cmp.Or(request.Judge, p.Settings.Judge)
	plan, err := expand(p.Settings, all, request)
	if err != nil {
		return nil, err
	}
	notes, err := plan.Bundle.CheckVariants()
	if err != nil {
		return nil, err
	}
	plan.Notes = append(plan.Notes, notes...)
	m := plan.Manifest
	if err := cmp.Or(plan.checkTurns(), plan.planRounds(request)); err != nil {
		return nil, err
	}
	for _, name := range m.Surfaces() {
		if check := eval.SurfaceOf(name).Check; check != nil {
			notes, err := check(beforeFetching(p.Host, request.Revisions), m.ArmsOn(name), plan.Bundle)
			if err != nil {
				return nil, err
			}
			plan.Notes = append(plan.Notes, notes...)
		}
	}
	m.Scheduler, m.Provenance.Offer = request.Scheduler, runtimes.Offer(p.Host)
	m.Provenance.GitSHA, m.Provenance.GitDirty = gitState(ctx, p.Settings.Dir)
	m.RunID = cmp.Or(request.RunID, m.RunID)
	if err := plan.planReplies(); err != nil {
		return nil, err
	}
	plan.recordTargets()
	plan.recordFingerprints(p.Settings)
	if err := plan.planContests(request.UntilDecided); err != nil {
		return nil, err
	}
	return plan, plan.finish(ctx, p.Host, request)
}

// checkTurns refuses a conversation that could never reach its end.
func (p *Plan) checkTurns() error {
	for _, arm := range p.Manifest.Arms {
		for _, id := range arm.CaseIDs {
			c := p.Bundle.Case(id)
			if most := c.Limits.Or(arm.Settings.Limits).Or(p.Manifest.Limits).Turns; most > 0 && most < c.Turns() {
				return input.Errorf("%s: the case %s has %d turns, and limits.turns allows %s only %d: raise it", c.Source, id, c.Turns(), arm.Settings.Name, most)
			}
		}
	}
	return nil
}

// finish refuses what cannot work before it does anything slow.
func (p *Plan) finish(ctx context.Context, h *host.Host, request Request) (err error) {
	for _, note := range p.Notes {
		h.Notef("%s", note)
	}
	m := p.Manifest
	m.RunID, m.BudgetUSD = cmp.Or(request.RunID, m.RunID), request.BudgetUSD
	if m.BudgetUSD > 0 {
		err = CheckBudget(m, false)
	}
	if err := cmp.Or(err, checkOfficial(m)); err != nil {
		return err
	}
	if request.DryRun {
		err = p.findRevisions(ctx, h, request.Revisions)
	} else {
		err = p.prepare(ctx, h, request.Revisions)
	}
	if err != nil {
		return err
	}
	if request.Reuse != nil {
		note, err := p.reuse(h.Settings, request.Reuse, request.DryRun)
		if err != nil {
			return err
		}
		h.Notef("%s", note)
	}
	if !request.DryRun {
		p.Packed, m.Bundle, err = p.Bundle.Pack()
	}
	return err
}

// prepare gathers what must be installed, or asked of a server.
func (p *Plan) prepare(ctx context.Context, h *host.Host, revisions []string) (err error) {
	m := p.Manifest
	if m.Provenance.EngineVersion, err = eval.EngineVersion(ctx, h); err != nil {
		return eval.BeforeStart(err)
	}
	// A rescore draws nothing, and keeps the record of what its answers were drawn with.
	if m.Provenance.RescoreOf != "" {
		return nil
	}
	return p.gatherProduction(ctx, h, revisions)
}

// checkOfficial refuses, before anything is paid for, an official run that history would refuse at its end.
func checkOfficial(m *run.Manifest) error {
	arms := make([]run.Arm, len(m.Arms))
	for i := range m.Arms {
		arms[i] = m.Arms[i].Arm
	}
	if scripted := history.ScriptedModel(arms, m.Judge); m.Official && scripted != "" {
		return input.Errorf("--official: %s is scripted, and history holds real models only", scripted)
	}
	return nil
}

// gitState is empty outside a repository, before its first commit, and without git.
func gitState(ctx context.Context, dir string) (sha run.Nullable, dirty bool) {
	// Results, snapshots and labels are no change to the project, whether or not it ignores them.
	status := exec.CommandContext(ctx, "git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--", ".", ":!results", ":!history",
		":!"+labels.File, ":!"+labels.ChecksFile, ":!"+labels.Dir+"/.gitattributes")
	status.Dir = dir
	output, err := status.Output()
	if err != nil {
		return "", false
	}
	for line := range strings.Lines(string(output)) {
		if oid, ok := strings.CutPrefix(line, "# branch.oid "); ok && !strings.HasPrefix(oid, "(") {
			sha = run.Nullable(strings.TrimSpace(oid))
		}
		dirty = dirty || !strings.HasPrefix(line, "#")
	}
	return sha, dirty && sha != ""
}
