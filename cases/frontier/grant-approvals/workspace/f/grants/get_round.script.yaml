summary: A funding round, as {budget, applications}, the latter a list of ids in order of merit
