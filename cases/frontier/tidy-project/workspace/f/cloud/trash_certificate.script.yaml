summary: Deprecated. Mark a certificate to be deleted for good tonight. Gives {id}.
