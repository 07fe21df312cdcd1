"""The look and the charts that all of dq's HTML pages share."""
