"""What people read: findings in words, terminal tables, figures, the HTML page and the summary files."""
