summary: Print the customs papers
