"""The steps that people take in a review. Each module holds its steps' moves, guards, actions, forms and pages.

`permits.review.all_steps` lists them, and the routes and buttons are made from that list.
"""
