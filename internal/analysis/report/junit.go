package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"aievals/internal/terminal"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Timestamp  string          `xml:"timestamp,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
	Warnings   string          `xml:"system-err,omitempty"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a suite of each arm and a test of each case. encoding/xml would turn control characters into
// U+FFFD; spelling them out keeps what they were.
func (r *Report) writeJUnit(out io.Writer) error {
	all := junitSuites{Name: terminal.Safe("ai-evals " + r.RunID)}
	warnings := terminal.Safe(strings.Join(slices.Concat(r.alerts(), r.otherWarnings()), "\n"))
	for i := range r.Arms {
		arm := &r.Arms[i]
		suite := junitSuite{Name: terminal.Safe(arm.Name), Timestamp: r.Provenance.Timestamp.UTC().Format("2006-01-02T15:04:05"), Warnings: warnings}
		// Few viewers show properties or standard error.
		if arm.Scripted() {
			suite.Name += " (scripted)"
		}
		for j, value := range armValues(arm) {
			suite.Properties = append(suite.Properties, junitProperty{armFields[j], value})
		}
		for _, c := range r.cases[i] {
			test := junitTest(c)
			test.Class = suite.Name
			suite.Cases = append(suite.Cases, test)
			suite.count(test)
			all.count(test)
		}
		all.Suites = append(all.Suites, suite)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, xml.Header+string(data)+"\n")
	return err
}

// junitTest goes by most of the planned attempts, as the gate does, so an outage is never a failure.
func junitTest(c CaseResult) junitCase {
	test := junitCase{Name: terminal.Safe(c.ID)}
	if c.LatencyMSMean != nil {
		test.Seconds = fmt.Sprintf("%.3f", *c.LatencyMSMean/1000)
	}
	counts := fmt.Sprintf("%d pass, %d fail, %d error and %d skipped, of %d planned", c.Pass, c.Fail, c.Error, c.Skipped, c.Planned)
	text := counts
	if c.CommonestFailure != nil {
		text += "\nattempt " + c.attemptID()
	}
	text = terminal.Safe(strings.TrimSpace(text + "\n" + c.cause()))
	problem := &junitProblem{Message: terminal.Line(cmp.Or(c.cause(), counts), textCauseWidth), Text: text}
	switch {
	case c.Passes():
		if c.Pass < c.Planned {
			test.Output = text
		}
	case c.Fails():
		test.Failure, problem.Type = problem, "fail"
	case c.Unscored() == 0:
		test.Failure, problem.Type = problem, "flaky"
	// CI servers show a skipped test as no trouble.
	case c.Error > 0, c.Fail > 0, c.Critical:
		test.Error, problem.Type = problem, "unscored"
	default:
		test.Skipped, problem.Message = problem, counts
	}
	return test
}

func (c *junitCounts) count(test junitCase) {
	c.Tests++
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}
