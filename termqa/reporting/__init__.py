"""The Excel report: its tables, its workbook, and the work that comes back in it."""
