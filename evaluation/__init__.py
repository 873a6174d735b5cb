"""Checkers that play a robot against a planner over the wire, and judge what it did.

They import nothing of the product, so that a fault of the planner cannot hide behind the same fault here. The cases in
`sets/` are model-written and model-labelled.
"""
