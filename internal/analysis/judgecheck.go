package analysis

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"aievals/internal/analysis/agreement"
	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/summary"
	"aievals/internal/eval/judge"
	"aievals/internal/project"
	"aievals/internal/project/input"
	"aievals/internal/project/labels"
	"aievals/internal/run"
	"aievals/internal/terminal"
)

// mostQuestions bounds a check, whose verdicts are all held in memory.
const mostQuestions = 1_000_000

// JudgeCheck asks for judges to be held to a file of labels.
type JudgeCheck struct {
	// File is relative to the project, or absolute.
	File      string
	Judges    []string
	Repeat    int
	BudgetUSD float64
	// MaxUnscored is the share of a judge's questions that may go without a verdict.
	MaxUnscored float64
	// Progress may be nil.
	Progress func(done, of int)
}

// CheckJudges asks each judge about each labelled answer, as a run would. RecordCheck keeps what it finds.
func CheckJudges(ctx context.Context, p *project.Project, request JudgeCheck) (*agreement.Check, error) {
	var models []run.Model
	for _, name := range request.Judges {
		model, err := p.Settings.JudgeModel(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(models, func(other run.Model) bool { return other.Name == model.Name }) {
			models = append(models, model)
		}
	}
	check := &agreement.Check{Format: run.Format, File: request.File, FileHash: hashOfFile(p.Path(request.File)), Repeat: request.Repeat, Reasons: []string{}}
	all, err := labels.Read(p.Path(request.File))
	if err != nil {
		return nil, err
	}
	if check.Cases, err = followCases(ctx, p, all); err != nil {
		return nil, err
	}
	labelled := check.Take(all)
	count := request.Repeat * len(labelled) * len(models)
	if count == 0 && check.FailedChecks > 0 {
		return nil, &input.Error{File: request.File, Message: "each labelled answer with a judge_rubric failed its case's checks, so no run asks a judge about it: label some that passed them"}
	} else if count == 0 {
		return nil, &input.Error{File: request.File, Message: "no row has both a label and a judge_rubric"}
	} else if count > mostQuestions {
		return nil, input.Errorf("that is %d questions, and the limit is %d: take fewer rows, judges or repeats", count, mostQuestions)
	}
	panel, err := judge.NewPanel(p.Settings, models, run.Budget{USD: request.BudgetUSD})
	if err != nil {
		return nil, err
	}
	p.Notef("asking %s: %s, %s, %s", terminal.Count(count, "question"),
		terminal.Count(len(labelled), "answer"), terminal.Count(len(models), "judge"), terminal.Count(request.Repeat, "repeat"))
	hearings := make([][][]agreement.Hearing, len(models))
	for j := range hearings {
		for range labelled {
			hearings[j] = append(hearings[j], make([]agreement.Hearing, request.Repeat))
		}
	}
	// Judges take turns and repeats come last, so a budget that runs out leaves each judge the same answers.
	err = panel.Each(ctx, count, request.Progress, func(i int) {
		j, row, repetition := i%len(models), i/len(models)%len(labelled), i/len(models)/len(labelled)
		h := &hearings[j][row][repetition]
		h.Verdict, h.Err = panel.Judges[j].Ask(ctx, labelled[row].Question())
	})
	if err != nil {
		return nil, err
	}
	for j, model := range models {
		result := agreement.Measure(model, labelled, hearings[j])
		result.Spend = panel.Judges[j].Spend()
		asked := request.Repeat * len(labelled)
		// Which questions go unanswered may depend on the answer, so the rest cannot stand for them.
		if result.Complete = !(summary.Counts{Planned: asked, Pass: asked - result.Unscored, Error: result.Unscored}).TooUnscored(request.MaxUnscored); !result.Complete {
			check.Reasons = append(check.Reasons, fmt.Sprintf("%s gave no verdict on %d of %s, which is too many to go by",
				model.Name, result.Unscored, terminal.Count(asked, "question")))
		}
		check.Judges = append(check.Judges, result)
	}
	return check, nil
}

// RecordCheck keeps the figures of the judges that have enough verdicts, for reports to cite. Labels from outside the
// project say nothing of its cases, and are not recorded.
func RecordCheck(p *project.Project, check *agreement.Check) error {
	file := check.File
	if filepath.IsAbs(file) {
		file, _ = filepath.Rel(p.Settings.Dir, file) // Both are absolute.
	}
	if !filepath.IsLocal(file) {
		p.Notef("%s is outside the project, so reports will not cite this check", check.File)
		return nil
	}
	for _, result := range check.Judges {
		if !result.Complete {
			continue
		}
		record := agreement.Record{
			Format: run.Format, Judge: result.Judge, JudgeHash: agreement.Identify(result.Settings, run.ScoringVersion),
			File: filepath.ToSlash(filepath.Clean(file)), FileHash: check.FileHash, Timestamp: time.Now().UTC().Truncate(time.Second),
			Repeat: check.Repeat, Figures: result.Figures, Cases: check.Cases,
		}
		line, err := labels.Line(record)
		if err != nil {
			return err
		}
		err = labels.Rewrite(p.Path(labels.ChecksFile), func(lines [][]byte) [][]byte {
			return append(slices.DeleteFunc(lines, func(other []byte) bool {
				return gjson.GetBytes(other, "judge_hash").Str == record.JudgeHash && gjson.GetBytes(other, "file").Str == record.File
			}), line)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// TrustIn says what the project knows of a run's judge, and is nil if nothing judged it. A check on the project's own
// file of labels outranks any other, and otherwise the newest counts.
func TrustIn(p *project.Project, s *summary.Summary) *agreement.Trust {
	if s.Provenance.JudgeModel == "" {
		return nil
	}
	trust, wanted := &agreement.Trust{Judge: string(s.Provenance.JudgeModel)}, ""
	if s.Judge != nil {
		wanted = agreement.Identify(*s.Judge, s.Provenance.ScoringVersion)
	}
	for _, record := range readChecks(p) {
		switch best := trust.Check; {
		case record.JudgeHash != wanted:
			trust.Unlike = trust.Unlike || record.Judge == trust.Judge
		case best == nil, record.File == labels.File && best.File != labels.File,
			(record.File == labels.File) == (best.File == labels.File) && !record.Timestamp.Before(best.Timestamp):
			trust.Check = &record
		}
	}
	if trust.Check != nil {
		trust.Unlike, trust.Stale = false, hashOfFile(p.Path(trust.Check.File)) != trust.Check.FileHash
		other := map[string]bool{}
		for i := range s.Arms {
			for _, c := range s.Arms[i].Cases {
				if checked := trust.Check.Cases[c.ID]; checked != "" && c.TestHash != "" && checked != c.TestHash {
					other[c.ID] = true
				}
			}
		}
		trust.OtherCases, trust.Check.Cases = len(other), nil
	}
	return trust
}

// CiteJudges adds TrustIn to each comparison.
func CiteJudges(p *project.Project, result *compare.Result) {
	known := map[*summary.Summary]*agreement.Trust{}
	for i := range result.Comparisons {
		c := &result.Comparisons[i]
		if known[c.CandidateRun()] == nil {
			known[c.CandidateRun()] = TrustIn(p, c.CandidateRun())
		}
		c.JudgeCheck = known[c.CandidateRun()]
	}
}

// readChecks passes over what it cannot read: a report is still of use with its judge unchecked.
func readChecks(p *project.Project) (records []agreement.Record) {
	data, err := os.ReadFile(p.Path(labels.ChecksFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.Notef("warning: %s: %s", labels.ChecksFile, input.Cause(err))
	}
	number := 0
	for line := range bytes.Lines(input.UTF8(data)) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var record agreement.Record
		if run.Decode("it", line, &record) != nil || record.JudgeHash == "" || record.AgreementCI95 == nil || !filepath.IsLocal(record.File) {
			p.Notef("warning: %s:%d is no check that this ai-evals can read, and is passed over", labels.ChecksFile, number)
			continue
		}
		records = append(records, record)
	}
	return records
}

// hashOfFile is blind to the line ends that git may change. It is empty for what could not be a file of labels.
func hashOfFile(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > input.MaxDataBytes {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:8])
}
