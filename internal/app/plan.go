package app

import (
	"cmp"
	"context"
	"os/exec"
	"strings"

	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

// Plan turns a request into a run that has not started. It calls no model and needs no key.
func (p *Project) Plan(ctx context.Context, request producer.Request) (*producer.Plan, error) {
	project, err := p.Suite()
	if err != nil {
		return nil, err
	}
	request.Judge = cmp.Or(request.Judge, p.Settings.Judge)
	plan, err := producer.Expand(p.Settings, project, request, func(surface run.Surface) string {
		return whyLeftOut(surface, request.Selection)
	})
	if err != nil {
		return nil, err
	}
	for _, name := range surfacesOf(plan.Manifest) {
		if check := surfaces[name].check; check != nil {
			if err := check(p, plan); err != nil {
				return nil, err
			}
		}
	}
	for _, note := range plan.Notes {
		p.Notef("%s", note)
	}
	provenance := &plan.Manifest.Provenance
	provenance.Offer = p.Offer()
	provenance.GitSHA, provenance.GitDirty = p.gitState(ctx)
	return plan, nil
}

// gitState is empty outside a repository, before its first commit, and without git.
func (p *Project) gitState(ctx context.Context) (sha run.Nullable, dirty bool) {
	// Results and snapshots are no change to the project, whether or not it ignores them.
	status := exec.CommandContext(ctx, "git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--", ".", ":!results", ":!history")
	status.Dir = p.Settings.Dir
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
