package eval

import "aievals/internal/project/input"

// ChecksNothing reports whether any answer would pass. Only a case that has wrong answers may be so, while its author looks
// for the check that catches them.
func (c *Case) ChecksNothing() bool {
	return len(c.AllChecks()) == 0 && len(c.Rubric) == 0 && (c.Validity() == nil || !c.Validity().Suffices(c))
}

// RefuseUnchecked keeps such a case from giving a score.
func RefuseUnchecked(cases ...*Case) error {
	for _, c := range cases {
		if c.ChecksNothing() {
			return &input.Error{File: c.Source, Field: "artifact_checks", Message: "the case " + input.Quote(c.ID) + " checks nothing yet: add a check that its wrong answer fails"}
		}
	}
	return nil
}
