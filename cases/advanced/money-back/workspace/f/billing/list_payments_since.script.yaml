summary: The payments that we made to suppliers on a date or later
