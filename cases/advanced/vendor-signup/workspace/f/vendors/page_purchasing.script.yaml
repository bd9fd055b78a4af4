summary: Page purchasing about a failed run
