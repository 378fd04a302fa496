"""The notices that a permittee gives the village as the work goes on, such as its start and its finish."""
