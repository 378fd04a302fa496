"""What a permittee tells the village as the work goes on."""
