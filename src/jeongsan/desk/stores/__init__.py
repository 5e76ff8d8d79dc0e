"""What lies under `OpenCampaign`: where a campaign is kept, keeping it settled, changing its log, and its timers."""
