"""Every word that a user reads about a fault or a warning. Nothing here decides one."""
