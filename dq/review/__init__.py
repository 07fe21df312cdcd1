"""The review queue in front of a person: on a page, or in a workbook."""
