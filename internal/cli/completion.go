package cli

import (
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/analysis/results"
	"aievals/internal/eval"
	"aievals/internal/fleet"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sweep"
)

// names lists what may be typed at some place. A project with mistakes offers nothing, and says nothing.
type names func(*sweep.Runner) []string

func surfaceNames(p *sweep.Runner) []string {
	return oneOf(eval.SurfaceNames()...)(p)
}

var flagNames = map[string]names{
	"suite":      func(p *sweep.Runner) []string { return slices.Collect(maps.Keys(p.Settings.Suites)) },
	"case":       ofCases(func(c *eval.Case) []string { return []string{c.ID} }),
	"tag":        ofCases(func(c *eval.Case) []string { return c.Tags }),
	"surface":    surfaceNames,
	"variant":    variantNames,
	"model":      func(p *sweep.Runner) []string { return p.Settings.ModelNames() },
	"judge":      func(p *sweep.Runner) []string { return p.Settings.ModelNames() },
	"target":     func(p *sweep.Runner) []string { return p.Settings.TargetNames() },
	"resume":     runNames,
	"agent":      (*sweep.Runner).Agents,
	"provider":   func(p *sweep.Runner) []string { return slices.Collect(maps.Keys(p.Settings.Providers)) },
	"against":    oneOf(run.Engines()...),
	"kind":       func(p *sweep.Runner) []string { return oneOf(eval.KindNames()...)(p) },
	"language":   func(*sweep.Runner) []string { return sampleLanguages() },
	"format":     oneOf("table", "json", "markdown"),
	"log-format": oneOf("text", "json"),
	"log-level":  oneOf("debug", "info", "warn", "error"),
}

// argumentNames goes by the words of a command's usage line.
var argumentNames = map[string]names{"RUN": runNames, "BASE": baselineNames, "CAND": runNames, "SURFACE": surfaceNames}

// addCompletions teaches the shell the project's own names, for a command and all below it.
func addCompletions(s *session, cmd *cobra.Command) {
	completeFlag := func(list names) cobra.CompletionFunc {
		return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return s.complete(list, typed), cobra.ShellCompDirectiveNoFileComp
		}
	}
	for flag, list := range flagNames {
		// It fails only where the command has no such flag, or has choices of its own for it.
		_ = cmd.RegisterFlagCompletionFunc(flag, completeFlag(list))
	}
	for _, single := range config.Singles {
		if single.Choices != nil {
			_ = cmd.RegisterFlagCompletionFunc(single.FlagName(), completeFlag(oneOf(single.Choices...)))
		}
	}
	if cmd.Runnable() && !cmd.HasSubCommands() {
		cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			words := strings.Fields(cmd.Use)[1:]
			if len(args) >= len(words) {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			// The shell falls back on file names, since a run may be named by its path.
			return s.complete(argumentNames[strings.Trim(words[len(args)], "[]")], typed), cobra.ShellCompDirectiveDefault
		}
	}
	for _, child := range cmd.Commands() {
		addCompletions(s, child)
	}
}

// complete completes the last item of a comma-separated list.
func (s *session) complete(list names, typed string) []string {
	project, err := project.Open(s.dir, func(string, ...any) {}, slog.New(slog.DiscardHandler))
	if err != nil || list == nil {
		return nil
	}
	earlier := typed[:strings.LastIndex(typed, ",")+1]
	var found []string
	for _, name := range list(&sweep.Runner{Client: fleet.Client{Project: project}}) {
		if strings.HasPrefix(earlier+name, typed) {
			found = append(found, earlier+name)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func ofCases(of func(*eval.Case) []string) names {
	return func(p *sweep.Runner) (found []string) {
		if loaded, err := p.Suite(); err == nil {
			for _, c := range loaded.Cases {
				found = append(found, of(c)...)
			}
		}
		return found
	}
}

func variantNames(p *sweep.Runner) (found []string) {
	if loaded, err := p.Suite(); err == nil {
		for _, variant := range loaded.Variants {
			found = append(found, variant.Name)
		}
	}
	return found
}

func oneOf[T ~string](choices ...T) names {
	return func(*sweep.Runner) (found []string) {
		for _, choice := range choices {
			found = append(found, string(choice))
		}
		return found
	}
}

func baselineNames(p *sweep.Runner) []string {
	return append(runNames(p), "history:latest")
}

func runNames(p *sweep.Runner) []string {
	found := []string{"latest"}
	runs, _ := results.List(p.ResultsDir())
	for _, stored := range runs {
		found = append(found, stored.Manifest.RunID)
	}
	return found
}
