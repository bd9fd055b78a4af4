summary: File the report of a run. Returns {updated, failed, restored, stuck}
