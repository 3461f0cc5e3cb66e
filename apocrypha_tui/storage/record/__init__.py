"""This computer's own record of a campaign: copies that no sync tool can reach."""
