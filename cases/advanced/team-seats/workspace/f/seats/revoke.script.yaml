summary: Take a seat back, by the `seat` that was assigned. Returns {email}, and fails if the person has logged in already
