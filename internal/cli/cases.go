package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/project/config"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/terminal"
)

func init() {
	register(newCasesCommand)
}

// listedCase is an item of `cases --json`.
type listedCase struct {
	ID           string        `json:"case_id"`
	Hash         string        `json:"hash"`
	Surfaces     []run.Surface `json:"surfaces"`
	Category     run.Nullable  `json:"category"`
	Difficulty   run.Nullable  `json:"difficulty"`
	Critical     bool          `json:"critical"`
	Tags         []string      `json:"tags"`
	UserPrompt   string        `json:"user_prompt"`
	Artifact     run.Artifact  `json:"artifact"`
	Checks       []string      `json:"checks"`
	Rubric       []string      `json:"judge_rubric"`
	HasReference bool          `json:"has_reference"`
	Source       string        `json:"source"`

	Vars      eval.Vars     `json:"vars,omitempty"`
	Messages  []run.Message `json:"messages,omitempty"`
	Tools     []eval.Tool   `json:"tools,omitempty"`
	FollowUps []run.Message `json:"follow_ups,omitempty"`
}

func newCasesCommand(s *session) *cobra.Command {
	var flags selectionFlags
	cmd := &cobra.Command{
		Use:   "cases",
		Short: "List the cases, or say what is wrong with them",
		Example: `  ai-evals cases
  ai-evals cases --tag smoke --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			project, selection, err := s.loadForListing(&flags)
			if err != nil {
				return err
			}
			cases, err := project.Select(selection)
			if err != nil {
				return err
			}
			if s.json {
				return s.printJSON(struct {
					Version string       `json:"suite_version"`
					Cases   []listedCase `json:"cases"`
				}{eval.Version(cases), listCases(cases)})
			}
			s.notef("%s, suite version %s", terminal.Count(len(cases), "case"), eval.Version(cases))
			return terminal.Table(s.stdout, []string{"CASE", "KIND", "SURFACES", "CATEGORY", "DIFFICULTY", "CRITICAL", "TAGS"}, caseRows(cases))
		},
	}
	flags.addCaseFlags(cmd.Flags())
	cmd.AddCommand(newCasesNewCommand(s), newCasesAddCommand(s), newCasesSchemaCommand(s))
	return cmd
}

func (s *session) loadForListing(flags *selectionFlags) (*suite.Project, config.Selection, error) {
	project, err := s.project()
	if err != nil {
		return nil, config.Selection{}, err
	}
	selection, err := flags.resolve(project)
	if err != nil {
		return nil, config.Selection{}, err
	}
	loaded, err := project.Suite()
	return loaded, selection, err
}

func listCases(cases []*eval.Case) []listedCase {
	listed := make([]listedCase, len(cases))
	for i, c := range cases {
		listed[i] = listedCase{
			ID: c.ID, Hash: c.Hash(), Surfaces: c.Surfaces, Category: run.Nullable(c.Category), Difficulty: run.Nullable(c.Difficulty),
			Critical: c.Critical, Tags: append([]string{}, c.Tags...), UserPrompt: c.UserPrompt, Artifact: c.Artifact,
			Checks: []string{}, Rubric: append([]string{}, c.Rubric...), HasReference: c.Reference != nil, Source: c.Source, Tools: c.Tools,
		}
		for index := range c.Turns() {
			for _, planned := range check.NotReached(c.Turn(index).Checks) {
				listed[i].Checks = append(listed[i].Checks, eval.InTurn(index, planned.Name))
			}
		}
		listed[i].Vars = c.Vars
		for _, message := range c.Messages {
			listed[i].Messages = append(listed[i].Messages, message.WithoutImageData())
		}
		for _, followUp := range c.FollowUps {
			listed[i].FollowUps = append(listed[i].FollowUps, followUp.Message.WithoutImageData())
		}
	}
	return listed
}

func caseRows(cases []*eval.Case) [][]string {
	rows := make([][]string, len(cases))
	for i, c := range cases {
		var surfaces []string
		for _, surface := range c.Surfaces {
			surfaces = append(surfaces, string(surface))
		}
		critical := ""
		if c.Critical {
			critical = "yes"
		}
		rows[i] = []string{c.ID, kindOf(c), strings.Join(surfaces, ","), c.Category, c.Difficulty, critical, strings.Join(c.Tags, ",")}
	}
	return rows
}

// kindOf also says what a case has beyond one prompt.
func kindOf(c *eval.Case) string {
	words := []string{string(c.Artifact.Kind)}
	nouns := []string{"message", "image", "tool", "follow-up"}
	for i, count := range []int{len(c.Messages), len(c.Images()), len(c.Tools), len(c.FollowUps)} {
		if count > 0 {
			words = append(words, terminal.Count(count, nouns[i]))
		}
	}
	return strings.Join(words, ", ")
}
