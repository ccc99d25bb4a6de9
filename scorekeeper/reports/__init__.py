"""What people take away: the workbook, CSV and the web page."""
