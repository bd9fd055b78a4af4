- mutant: 'turn 2: freezer_report.py: t in line[-[:2]-]}'
  reason: A further mark at most splits a piece in two, which changes no sum.
- mutant: 'turn 2: freezer_report.py: t in line[:[-2-]{+3+}]}'
  reason: A further mark at most splits a piece in two, which changes no sum.
- mutant: 'turn 2: freezer_report.py: bends if a [-<-]{+<=+} t < b})):'
  reason: Both ends are in the set already.
- mutant: 'turn 2: freezer_report.py: a < t [-<-]{+<=+} b})):'
  reason: Both ends are in the set already.
- mutant: 'turn 2: freezer_report.py: if min(x, y) [-<-]{+<=+} v < max(x,'
  reason: A cut at a piece's end adds a piece of no length that is in range.
- mutant: 'turn 2: freezer_report.py: y) < v [-<-]{+<=+} max(x, y)]'
  reason: A cut at a piece's end adds a piece of no length that is in range.
- mutant: 'turn 2: freezer_report.py: rest = [], [-600-]{+601+}'
  reason: Any rest of 600 or more lets the first excursion begin.
