package queue

// Judge is the size of the lanes in which jobs of this size wait to be judged.
func (s Size) Judge() Size {
	return s + "-judge"
}

// ForJudge is the job that takes over once only judging is left, in a lane of the judge's provider. It must be queued
// before the first is answered, so that an attempt without a result is always in one of the two.
func ForJudge(job Job, provider string) Job {
	job.Lane.Provider, job.Lane.Size, job.ID = provider, job.Lane.Size.Judge(), job.ID+"/judge"
	return job
}
