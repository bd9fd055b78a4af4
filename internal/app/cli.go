package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
	"aievals/internal/windmill"
	"aievals/internal/windmill/agent"
)

func init() {
	surfaces[run.SurfaceCLI] = surfaceWiring{check: checkCLI, prepare: prepareCLI, start: startCLI, draft: draftCLI}
}

func (p *Project) agents() *agent.Surface {
	return &agent.Surface{Toolchain: p.Runtime().Toolchain(), Sandbox: p.Runtime().Sandbox, Custom: p.Settings.Agents}
}

// agentVersions refuses an arm whose agent cannot work with its model.
func (p *Project) agentVersions(manifest *run.Manifest) (map[string]string, error) {
	versions := map[string]string{}
	for _, arm := range manifest.Arms {
		if arm.Surface == run.SurfaceCLI {
			version, err := agent.CheckArm(p.Settings, arm.Arm)
			if err != nil {
				return nil, err
			}
			versions[agent.SourceName(string(arm.Agent))] = version
		}
	}
	return versions, nil
}

func checkCLI(p *Project, plan *producer.Plan) error {
	_, err := p.agentVersions(plan.Manifest)
	for _, variant := range plan.Bundle.Variants {
		if variant.Surface == run.SurfaceCLI {
			err = errors.Join(err, agent.CheckVariant(variant))
		}
	}
	var untold []string
	for _, c := range plan.Bundle.Cases {
		_, absent := windmill.Find(c.Initial, c.Artifact)
		if slices.Contains(c.Surfaces, run.SurfaceCLI) && c.Artifact.Kind != run.KindFiles && absent != nil && !strings.Contains(c.UserPrompt, c.Artifact.Path) {
			untold = append(untold, c.ID)
		}
	}
	if len(untold) > 0 {
		plan.Notes = append(plan.Notes, "an agent gets a prompt as it is written, and the prompts of these cases do not name the artifact's path: "+strings.Join(untold, ", "))
	}
	return err
}

func prepareCLI(ctx context.Context, p *Project, plan *producer.Plan) error {
	files, sources, err := p.agents().Production(ctx, p.Settings.WindmillSource)
	if err != nil {
		return fmt.Errorf("to queue a cli run, even for a fleet, this machine runs `wmill init`, which needs a sandbox, bun, ripgrep and "+
			"windmill-cli (`ai-evals doctor` shows what is missing): %w", setUpError(err))
	}
	plan.LayOver(run.SurfaceCLI, files, sources)
	// Apart from LayOver, or one agent's prompt hash would depend on which others were chosen.
	versions, err := p.agentVersions(plan.Manifest)
	maps.Copy(plan.Manifest.Provenance.Sources, versions)
	return err
}

// setUpError makes the user's to mend what this machine lacks, when no attempt is there to record it.
func setUpError(err error) error {
	if class := run.FaultOf(err).Class; class == run.ClassUnsupported || class == run.ClassAgent {
		return input.Errorf("the cli surface: %v", err)
	}
	return err
}

func startCLI(ctx context.Context, p *Project, manifest *run.Manifest) (eval.Surface, error) {
	if manifest == nil {
		return p.agents(), nil
	}
	if _, err := p.agentVersions(manifest); err != nil {
		return nil, err
	}
	agents := p.agents()
	for _, arm := range manifest.Arms {
		if arm.Surface == run.SurfaceCLI {
			if err := agents.Provide(ctx, string(arm.Agent)); err != nil {
				return nil, setUpError(err)
			}
		}
	}
	_, err := p.Runtime().Sandbox()
	return agents, err
}

func draftCLI(ctx context.Context, p *Project) (suite.Variant, error) {
	files, _, err := p.agents().Production(ctx, p.Settings.WindmillSource)
	if err != nil {
		return suite.Variant{}, setUpError(err)
	}
	return suite.Variant{Files: agent.Draft(files)}, nil
}

// Agents lists what --agent may name.
func (p *Project) Agents() []string {
	return agent.Names(p.Settings.Agents)
}
