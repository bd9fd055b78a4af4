summary: Show a run's progress on the team's board. Returns {updated, failed}, as given
