"""Tables out of reports that were published to the web from Power BI."""
