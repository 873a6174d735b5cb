"""The behaviours that a role can switch on."""
