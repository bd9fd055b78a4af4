summary: Report the rejected rows of an import
