summary: Create an account, unless there is one. Returns {login, existed}
