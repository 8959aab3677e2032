from swarmlab.ui import frame, predict_page

with frame.page("Predict"):
    predict_page.show()
